// Hands the user a file that the page has made.

export function saveFile(name: string, content: string, type: string): void {
  const link = document.createElement("a");
  link.download = name;
  link.href = URL.createObjectURL(new Blob([content], { type }));
  link.click();
  // The browser may not begin to read it until the user has chosen a folder.
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
