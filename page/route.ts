// What is shown lives in the address, so that Back works and a view can be linked to.

export const VIEWS = ['overview', 'findings', 'graph'] as const
export type ViewName = (typeof VIEWS)[number]

export interface View {
  element: HTMLElement
  /** Called whenever the address names this view. */
  show?(query: URLSearchParams): void
}

export function hrefOf(view: ViewName, query: Record<string, string> = {}): string {
  const search = new URLSearchParams(Object.entries(query).filter(([, value]) => value !== '')).toString()
  return `#${view}${search && `?${search}`}`
}

export function currentRoute(): { view: ViewName; query: URLSearchParams } {
  const [name, search] = location.hash.slice(1).split('?')
  return { view: VIEWS.find((view) => view === name) ?? 'overview', query: new URLSearchParams(search) }
}
