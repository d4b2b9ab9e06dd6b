import { partitionPoint, type RowKey } from 'brainlint/api'

/** Members by number, in the order of their keys. Of a million numbers most have one member, which gets no list. */
export class Buckets<Member extends { key: RowKey }> {
  readonly #byNumber = new Map<number, Member | Member[]>()

  get(number: number): readonly Member[] {
    const held = this.#byNumber.get(number) ?? []
    return Array.isArray(held) ? held : [held]
  }

  /** Gives the bucket, unless the member is alone in it. */
  add(number: number, member: Member): readonly Member[] | undefined {
    const held = this.#byNumber.get(number)
    if (!held) return void this.#byNumber.set(number, member)
    const members = Array.isArray(held) ? held : [held]
    // In a first run, all come in order.
    if ((members[members.length - 1] as Member).key < member.key) members.push(member)
    else members.splice(placeOf(member, members), 0, member)
    if (members !== held) this.#byNumber.set(number, members)
    return members
  }

  /** Gives those that are left, if any are. */
  delete(number: number, member: Member): readonly Member[] | undefined {
    const held = this.#byNumber.get(number)
    if (!Array.isArray(held) || held.length === 1) return void this.#byNumber.delete(number)
    held.splice(placeOf(member, held), 1)
    return held
  }
}

/** Where a member stands in a bucket, or would. */
export function placeOf({ key }: { key: RowKey }, members: readonly { key: RowKey }[]): number {
  return partitionPoint(members, (other) => other.key < key)
}
