/** Inside another site's page, a browser may forbid even looking. */
export function storage(): Storage | undefined {
  try {
    return localStorage;
  } catch {
    return undefined;
  }
}
