import { STYLE_NONCE } from "./style-nonce.js";

/** xterm.js colours a cell through its style attribute. The policy refuses that, and allows the style object. */
class Cell extends HTMLSpanElement {
  override setAttribute(name: string, value: string): void {
    if (name === "style") this.style.cssText = value;
    else super.setAttribute(name, value);
  }
}

/** xterm.js makes one of its style sheets with the page's own document, so each gets the nonce as it is put in place. */
class Box extends HTMLDivElement {
  override appendChild<Child extends Node>(child: Child): Child {
    if (child instanceof HTMLStyleElement) child.nonce = STYLE_NONCE;
    return super.appendChild(child);
  }
}

function createElement(tag: string): HTMLElement {
  const element = document.createElement(tag);
  const kind = { span: Cell, div: Box }[tag];
  return kind ? Object.setPrototypeOf(element, kind.prototype) : element;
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
