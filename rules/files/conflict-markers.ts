import { defineExtractor, lineAround, type Span } from 'brainlint/api'

/** The first marker of each merge conflict outside code. */
export const conflictMarkers = defineExtractor<Span[]>({
  id: 'conflict-markers',
  version: 1,
  extract({ text, prose, note }) {
    if (!text.includes('<<<<<<<') && !text.includes('>>>>>>>')) return []
    const markers: Span[] = []
    let isOpen = false
    for (const { index, 0: marker } of text.matchAll(/^(?:<{7}|>{7}(?= \S))(?= |$)/gm)) {
      if (prose[index] === '\0' && index >= note.bodyStart) continue
      const opens = marker.startsWith('<')
      if (opens || !isOpen) markers.push(lineAround(text, index))
      isOpen = opens
    }
    return markers
  },
})
