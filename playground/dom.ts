type Child = Node | string | false | undefined

/** Makes an element from `tag.class.class`. Strings become text nodes, so nothing typed is ever read as markup. */
export function el(name: string, ...children: Child[]): HTMLElement {
  const [tag, ...classes] = name.split('.')
  const element = document.createElement(tag as string)
  element.classList.add(...classes)
  element.append(...children.filter((child) => child !== false && child !== undefined))
  return element
}

export function set<E extends Element>(element: E, attributes: Record<string, string | number | boolean>): E {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value))
  return element
}

/** A control for text that is not prose. A spelling checker may also send what is typed to a server. */
export function textControl<Tag extends 'input' | 'textarea'>(tag: Tag): HTMLElementTagNameMap[Tag] {
  return set(document.createElement(tag), { spellcheck: false, autocomplete: 'off', autocapitalize: 'off' })
}

export function field(label: string, control: HTMLElement): HTMLElement {
  return el('label.field', el('span', label), control)
}

export function section(title: string, ...children: Child[]): HTMLElement {
  return el('section', el('h3', title), ...children)
}

/** Spells out the characters that would be invisible, or would reorder the text around them. */
export function visible(text: string): string {
  return text.replace(
    /[\p{Cc}\p{Cf}\p{Cs}]/gu,
    (character) => `‹U+${character.codePointAt(0)?.toString(16).toUpperCase().padStart(4, '0')}›`,
  )
}

export function code(text: string): HTMLElement {
  return text === '' ? el('i.muted', 'empty') : el('code', visible(text))
}

export function count(number: number, noun: string): string {
  return `${number} ${noun}${number === 1 ? '' : 's'}`
}
