// A link within the course keeps the theme. From a slide, another lesson opens as slides.

/** @param {Event} event */
function keepView(event) {
  const link = event.composedPath().find((box) => box instanceof HTMLAnchorElement);
  if (!link?.matches("[href]:not([download])") || link.origin !== location.origin) return;
  const theme = new URLSearchParams(location.search).get("theme");
  const view = link.matches(".mv-as-slides [data-lesson]") && "slides";
  for (const [name, value] of Object.entries({ "view-as": view, theme })) {
    if (!value || new URLSearchParams(link.search).has(name)) continue;
    link.search += `${link.search ? "&" : ""}${name}=${encodeURIComponent(value)}`;
  }
}

for (const type of ["click", "auxclick"]) document.addEventListener(type, keepView, { capture: true });
