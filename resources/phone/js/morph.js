"use strict";

// Bring a part up to date in place, so that focus, the keyboard, scrolling and a finger on a button all stay.
function morph(part, html) {
  const fresh = document.createElement("template");
  fresh.innerHTML = html;
  morphChildren(part, fresh.content);
}

function morphChildren(old, fresh) {
  const olds = [...old.childNodes];
  const news = [...fresh.childNodes];
  news.forEach((node, at) => {
    const own = olds[at];
    if (!own) old.append(node);
    else if (own.nodeName !== node.nodeName || isOtherField(own, node)) own.replaceWith(node);
    else if (node.nodeType === Node.ELEMENT_NODE) morphElement(own, node);
    else if (own.nodeValue !== node.nodeValue) own.nodeValue = node.nodeValue;
  });
  olds.slice(news.length).forEach((node) => node.remove());
}

function isOtherField(own, node) {
  return own.nodeName === "INPUT" && own.dataset.group !== node.dataset.group;
}

function morphElement(own, node) {
  for (const { name } of [...own.attributes]) {
    if (name !== "open" && !node.hasAttribute(name)) own.removeAttribute(name);
  }
  for (const { name, value } of node.attributes) {
    if (name !== "open" && own.getAttribute(name) !== value) own.setAttribute(name, value);
  }
  if (own.nodeName === "INPUT" && own.value !== node.value) own.value = node.value;
  morphChildren(own, node);
}
