import type { Schema } from '../schema/types.js'

export const generatedFileSchemas: Record<string, Schema> = {}
