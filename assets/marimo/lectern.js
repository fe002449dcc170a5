// What the lecturer's part of the room needs to know of marimo's slides and mathematics.

const onSlides = () => Boolean(document.querySelector(".reveal"));
const isBlanked = () => Boolean(document.querySelector(".reveal:is(.paused, .overview)"));

// On slides, the present slide's. On a page, the one in view that is nearest the middle.
function inView(selector) {
  if (onSlides()) return document.querySelector(".reveal section.present")?.querySelector(selector);
  const away = (part) => {
    const { top, bottom } = part.getBoundingClientRect();
    return bottom > 0 && top < innerHeight ? Math.abs(top + bottom - innerHeight) : Infinity;
  };
  return [...document.querySelectorAll(selector)].filter((part) => away(part) < Infinity).sort((a, b) => away(a) - away(b))[0];
}

// As a link to a section does, but leaving the address as it was.
function turnTo(id) {
  const address = location.href;
  addEventListener("hashchange", () => setTimeout(() => history.replaceState(history.state, "", address)), { once: true });
  location.replace(new URL(`#${id}`, address)); // alone, it would follow <base>, and leave the slides
}

function rewritten(html, change) {
  const holder = element("template", { innerHTML: html });
  change(holder.content);
  return holder.innerHTML;
}

// A phone has no KaTeX, so it gets KaTeX's MathML. The TeX goes along as its alt text.
async function withMathML(html) {
  return rewritten(await typeset(html), (content) => {
    for (const formula of content.querySelectorAll(".katex")) {
      const math = formula.querySelector("math");
      math.setAttribute("alttext", math.querySelector("annotation").textContent);
      formula.replaceWith(math);
    }
    for (const later of content.querySelectorAll("* + .paragraph")) later.before(element("br"));
  });
}

// And the projector sets that TeX as the slides do.
async function withKaTeX(mathML) {
  const html = rewritten(mathML, (content) => {
    for (const math of content.querySelectorAll("math[alttext]")) {
      const [left, right] = math.getAttribute("display") === "block" ? "[]" : "()";
      const tex = content.ownerDocument.createElement("marimo-tex");
      tex.textContent = `||${left}${math.getAttribute("alttext")}||${right}`;
      math.replaceWith(tex);
    }
  });
  return typeset(html);
}
