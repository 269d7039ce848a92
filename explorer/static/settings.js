/** The limit on one search. `site/build` can set another. */
export const SECONDS = 10;
