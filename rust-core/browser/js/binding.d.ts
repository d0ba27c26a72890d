/** Tells the host that the page has changed. The protocol adds it to our world. */
declare function reportChange(nothing: ""): void;
