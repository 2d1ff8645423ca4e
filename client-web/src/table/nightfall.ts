// Turns a scenario's picture of its table into night, so that only the pools of light bring it out.
import { blankCanvas } from "./ink";

/** Of red, green and blue, out of 255: what a picture's average brightness becomes. */
const gloom = [21, 33, 42];
/** A picture that is darker than this, out of 255, was painted as night already. */
const darkest = 70;
const longestSide = 3000;

function brightnessOf(picture: CanvasImageSource): number {
  const size = 32;
  const pen = blankCanvas(size, size);
  pen.drawImage(picture, 0, 0, size, size);
  const { data } = pen.getImageData(0, 0, size, size);
  // Squares are averaged, so that the black round a dungeon counts for little.
  const squares = data.reduce((sum, level, i) => (i % 4 === 3 ? sum : sum + level ** 2), 0);
  return Math.sqrt(squares / (size * size * 3));
}

export function atNight(picture: ImageBitmap): HTMLCanvasElement {
  const scale = Math.min(1, longestSide / Math.max(picture.width, picture.height));
  const pen = blankCanvas(picture.width * scale, picture.height * scale);
  const { width, height } = pen.canvas;
  pen.fillRect(0, 0, width, height);
  pen.drawImage(picture, 0, 0, width, height);
  const brightness = Math.max(darkest, brightnessOf(pen.canvas));
  // The eye sees little colour by night.
  pen.globalCompositeOperation = "saturation";
  pen.fillStyle = "#80808060";
  pen.fillRect(0, 0, width, height);
  pen.globalCompositeOperation = "multiply";
  pen.fillStyle = `rgb(${gloom.map((level) => Math.round((255 * level) / brightness)).join()})`;
  pen.fillRect(0, 0, width, height);
  return pen.canvas;
}

/** Nothing for a file that is empty or damaged. */
export async function decoded(file: Uint8Array): Promise<ImageBitmap | undefined> {
  if (file.length === 0) return undefined;
  return createImageBitmap(new Blob([file as BlobPart])).catch(() => undefined);
}

const nights = new WeakMap<Uint8Array, Promise<HTMLCanvasElement | undefined>>();

export function nightOver(file: Uint8Array): Promise<HTMLCanvasElement | undefined> {
  const night = nights.get(file) ?? decoded(file).then((picture) => picture && atNight(picture));
  nights.set(file, night);
  return night;
}
