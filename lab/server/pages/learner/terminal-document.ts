import { STYLE_NONCE } from "./style-nonce.js";

/** xterm.js colours a cell through its style attribute. The policy refuses that, and allows the style object. */
class Cell extends HTMLSpanElement {
  override setAttribute(name: string, value: string): void {
    if (name === "style") this.style.cssText = value;
    else super.setAttribute(name, value);
  }
}

function createElement(tag: string): HTMLElement {
  const element = document.createElement(tag);
  if (tag === "style") element.nonce = STYLE_NONCE;
  return tag === "span" ? Object.setPrototypeOf(element, Cell.prototype) : element;
}

/**
 * For xterm.js's `documentOverride`, since it takes no nonce: a view of the document whose elements satisfy the
 * content security policy. The page's own document stays as it is.
 */
export const terminalDocument = new Proxy(document, {
  get(target, name) {
    const member = name === "createElement" ? createElement : Reflect.get(target, name);
    return typeof member === "function" ? member.bind(target) : member;
  },
});
