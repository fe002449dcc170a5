// The scrubber as a widget of its own.

export default { render: scrubber };
