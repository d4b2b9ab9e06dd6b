/** The guards, and the limits on what an agent may change, treat this rule's findings apart. */
export const SECRET_RULE = 'secret'
