// What the browser keeps between visits. Storage may be full, forbidden or edited by hand, so nothing here throws.

const prefix = "starshell.";

export function recall<T>(name: string, otherwise: T): T {
  try {
    const value = JSON.parse(localStorage.getItem(prefix + name) ?? "null");
    if (value === null) return otherwise;
    const alike = typeof value === typeof otherwise && Array.isArray(value) === Array.isArray(otherwise);
    return alike || otherwise === undefined ? value : otherwise;
  } catch {
    return otherwise;
  }
}

/** Whether it was saved. */
export function keep(name: string, value: unknown): boolean {
  try {
    localStorage.setItem(prefix + name, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

export function namesUnder(start: string): string[] {
  try {
    return Object.keys(localStorage)
      .filter((name) => name.startsWith(prefix + start))
      .map((name) => name.slice(prefix.length));
  } catch {
    return [];
  }
}

export function forget(name: string): void {
  try {
    localStorage.removeItem(prefix + name);
  } catch {
    // Storage that cannot be reached holds nothing to forget.
  }
}
