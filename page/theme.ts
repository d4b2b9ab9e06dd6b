import { button } from './dom.js'

/** The page follows the system's theme until this button is pressed. */
export function themeButton(): HTMLElement {
  const system = matchMedia('(prefers-color-scheme: dark)')
  const { dataset } = document.documentElement
  const setDark = (isDark: boolean): void => {
    dataset.theme = isDark ? 'dark' : 'light'
    toggle.textContent = isDark ? 'Light theme' : 'Dark theme'
  }
  const toggle = button('', () => setDark(dataset.theme !== 'dark'))
  system.addEventListener('change', () => setDark(system.matches))
  setDark(system.matches)
  return toggle
}
