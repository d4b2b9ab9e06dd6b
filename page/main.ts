import { memoize } from '../src/base/collections.js'
import { coverageOf } from '../src/jobs/overview/wording.js'
import { data } from './data.js'
import { h } from './dom.js'
import { findingsView } from './findings-view.js'
import { graphView } from './graph-view.js'
import { startNavigation } from './navigation.js'
import { overviewView } from './overview-view.js'
import { currentRoute, hrefOf, VIEWS, type ViewName } from './route.js'
import { themeButton } from './theme.js'

const MAKERS = { overview: overviewView, findings: findingsView, graph: graphView }
const LABELS = { overview: 'Overview', findings: 'Findings', graph: 'Graph' }

/** A view is made when it is first shown. */
const viewOf = memoize((name: ViewName) => MAKERS[name]())
const tabs = new Map(
  VIEWS.map((name) => [name, h('a', { class: 'tab', href: hrefOf(name), 'data-resumes': '' }, LABELS[name])]),
)
const main = h('main', { tabindex: -1 })

function showRoute(): HTMLElement | undefined {
  const { view, query } = currentRoute()
  const { element, show } = viewOf(view)
  for (const [name, tab] of tabs) tab.setAttribute('aria-current', name === view ? 'page' : 'false')
  // A tab leads back to its view as it was left.
  tabs.get(view)?.setAttribute('href', hrefOf(view, query))
  document.body.dataset.view = view
  if (!element.isConnected) main.replaceChildren(element)
  return show?.(query)
}

document.body.replaceChildren(
  h(
    'header',
    {},
    h(
      'div',
      {},
      h('h1', {}, h('bdi', {}, data.title)),
      h('p', {}, `${coverageOf(data.overview)} · brainlint, ${data.day}`),
    ),
    h('nav', { 'aria-label': 'Views' }, [...tabs.values()]),
    themeButton(),
  ),
  main,
)
addEventListener('keydown', (event) => {
  const search = main.querySelector<HTMLElement>('[type=search]')
  if (event.key !== '/' || !search || event.target instanceof HTMLInputElement) return
  event.preventDefault()
  search.focus()
})
startNavigation(showRoute)
