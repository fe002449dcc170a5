// A link within the course keeps the theme. From a slide, another lesson opens as slides.

function keepView(event) {
  const link = event.composedPath().find((box) => box.matches?.("a[href]:not([download])"));
  if (link?.protocol !== location.protocol || link.host !== location.host) return;
  const theme = new URLSearchParams(location.search).get("theme");
  for (const [name, value] of Object.entries({ "view-as": link.matches(".reveal [data-lesson]") && "slides", theme })) {
    if (!value || new URLSearchParams(link.search).has(name)) continue;
    link.search += `${link.search ? "&" : ""}${name}=${encodeURIComponent(value)}`;
  }
}

for (const type of ["click", "auxclick"]) document.addEventListener(type, keepView, { capture: true });
