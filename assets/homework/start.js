// Joins index.js to the scripts that share the page's scope.
startHomework({ startForm, carrier, extras, guarded, THEME });
