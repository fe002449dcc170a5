// A form's address is the page's query string, without the theme.

export const THEME = /[?&]theme=(\w+)/;

export const ownAddress = () => location.search.replace(THEME, "").replace(/^&/, "?");

/** @param {string} address */
export function withTheme(address) {
  const theme = location.search.match(THEME);
  return theme ? `${address}&theme=${theme[1]}` : address;
}
