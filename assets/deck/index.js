// ?view-as=slides: a light page, as a deck.
//
// The deck dispatches "mv-turn" on the slide that it shows. It hears "mv-room" on the document, which says that
// the room has changed what may be seen: the lecturer's own slides, or the picture that a vote covers.

import { element } from "../js/element.js";
import { Deck } from "./deck.js";
import { hearKeys } from "./keys.js";
import { addArrows, hearPointer } from "./pointer.js";

/** @typedef {import("../page/host.js").Page} Page */

const [WIDTH, HEIGHT] = [1280, 720];

/** @param {URL} root */
function loadSheet(root) {
  const sheet = element("link", { rel: "stylesheet", href: new URL("assets/deck/deck.css", root).href });
  document.head.append(sheet);
  return new Promise((loaded) => Object.assign(sheet, { onload: loaded, onerror: loaded }));
}

/** "Going further" offers the footer's link onward. */
function offerNextLesson() {
  const onward = document.querySelector(".mv-onward a:last-child");
  if (onward) document.querySelector(".mv-offer .mv-cards")?.append(onward.cloneNode(true));
}

/** @param {Page} page */
export async function start(page) {
  await loadSheet(page.root);
  offerNextLesson();
  const deck = new Deck(page.cells, page.prepare);
  deck.awaitsRoom = page.host.room;

  function scale() {
    deck.main.style.scale = String(Math.min(innerWidth / WIDTH, innerHeight / HEIGHT));
  }
  scale();
  addEventListener("resize", scale);
  addArrows(deck);
  hearPointer(deck);
  hearKeys(deck);
  addEventListener("hashchange", ({ newURL }) => {
    if (new URL(newURL).hash) deck.followAddress();
    else deck.turn(-Infinity);
  });
  document.addEventListener("mv-room", () => {
    deck.awaitsRoom = false;
    deck.followAddress();
  });
  deck.followAddress();
}
