// Builds an element. A child that is a string stays text. Put before each script that uses it.
function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

const button = (onclick, ...children) => element("button", { type: "button", onclick }, ...children);
