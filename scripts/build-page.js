import { build } from 'esbuild'

/** An esbuild plugin that bundles the HTML report's script and style, and hands them to the command as strings. */
export function pageAssets() {
  return {
    name: 'page-assets',
    setup(bundler) {
      bundler.onLoad({ filter: /overview[/\\]page-assets\.ts$/ }, async () => {
        const [script, style] = await Promise.all(['page/main.ts', 'page/style.css'].map(bundled))
        return { contents: `export const pageAssets = ${JSON.stringify({ script, style })}` }
      })
    },
  }
}

async function bundled(entry) {
  const { outputFiles } = await build({
    entryPoints: [entry],
    bundle: true,
    minify: true,
    write: false,
    target: ['chrome111', 'firefox115', 'safari16.4'],
    logLevel: 'warning',
  })
  return outputFiles[0].text.trim()
}
