/** Inside someone else's page: a compact player that saves nothing. */
export const isEmbedded = new URLSearchParams(location.search).has("embed");
