export const STYLE_NONCE = document.querySelector<HTMLMetaElement>('meta[name="style-nonce"]')?.content ?? "";

function setStyleByProperty(this: HTMLElement, name: string, value: string): void {
  if (name === "style") this.style.cssText = value;
  else Element.prototype.setAttribute.call(this, name, value);
}

/**
 * xterm.js takes no nonce. It makes style elements, and colours its spans through the style
 * attribute, both of which the content security policy refuses.
 */
export function admitTerminalStyles(): void {
  document.createElement = (tag: string, options?: ElementCreationOptions) => {
    const element = Document.prototype.createElement.call(document, tag, options);
    if (tag === "style") element.nonce = STYLE_NONCE;
    if (tag === "span") element.setAttribute = setStyleByProperty;
    return element as never;
  };
}
