// Makes any picture that the browser can read into one that a scenario may hold, and squares up a photograph.
import { base64Decode, base64Encode } from "@bufbuild/protobuf/wire";
import { Refusal } from "../session/refusal";
import { blankCanvas } from "../table/ink";
import { clamp, distance, type Vec } from "../table/plane";

export type Image = ImageBitmap | HTMLCanvasElement;

export const largestPictureBytes = 1024 * 1024;
const longestSide = 3000;

/** Nothing, unless the text is base64. A path or an address is never followed. */
export function bytesIn(base64: string): Uint8Array | undefined {
  try {
    return base64Decode(base64.replace(/^data:[^,]*,/, ""));
  } catch {
    return undefined;
  }
}

/** The right way up, if a camera has noted which that is. */
export async function imageIn(file: File): Promise<ImageBitmap> {
  return createImageBitmap(file).catch(() => {
    throw new Refusal(`This browser cannot read ${file.name} as a picture. Save it as a JPEG, PNG or WebP.`);
  });
}

function reduced(image: Image, longest: number): HTMLCanvasElement {
  const scale = Math.min(1, longest / Math.max(image.width, image.height));
  const pen = blankCanvas(Math.round(image.width * scale), Math.round(image.height * scale));
  pen.imageSmoothingQuality = "high";
  pen.drawImage(image, 0, 0, pen.canvas.width, pen.canvas.height);
  return pen.canvas;
}

/** A JPEG that fits, in base64. Being drawn afresh, it has none of a camera's notes, such as where it was taken. */
export async function shrunk(image: Image): Promise<string> {
  for (let longest = longestSide; ; ) {
    const canvas = reduced(image, longest);
    const jpeg = await new Promise<Blob | null>((resolve) => canvas.toBlob(resolve, "image/jpeg", 0.8));
    if (!jpeg) throw new Refusal("The picture is too large for this browser. Save it at a smaller size.");
    if (jpeg.size <= largestPictureBytes) return base64Encode(new Uint8Array(await jpeg.arrayBuffer()));
    longest = Math.max(canvas.width, canvas.height) * 0.92 * Math.sqrt(largestPictureBytes / jpeg.size);
  }
}

/** Clockwise from the top left. */
export type Corners = readonly [Vec, Vec, Vec, Vec];

/** The perspective that takes the unit square to the corners. */
export function perspective([a, b, c, d]: Corners): (across: number, down: number) => Vec {
  const skew = { x: a.x - b.x + c.x - d.x, y: a.y - b.y + c.y - d.y };
  const spread = (b.x - c.x) * (d.y - c.y) - (d.x - c.x) * (b.y - c.y);
  const g = (skew.x * (d.y - c.y) - (d.x - c.x) * skew.y) / spread;
  const h = ((b.x - c.x) * skew.y - skew.x * (b.y - c.y)) / spread;
  return (across, down) => {
    const [toB, toD, depth] = [across * (1 + g), down * (1 + h), 1 + g * across + h * down];
    const toA = 1 - across - down;
    return { x: (a.x * toA + b.x * toB + d.x * toD) / depth, y: (a.y * toA + b.y * toB + d.y * toD) / depth };
  };
}

/** What lies within the corners, which are shares of the image's width and height, as if seen from straight above. */
export function straightened(image: Image, corners: Corners, aspect: number): HTMLCanvasElement {
  const source = reduced(image, longestSide);
  const { width, height } = source;
  const from = (source.getContext("2d") as CanvasRenderingContext2D).getImageData(0, 0, width, height).data;
  const inPixels = corners.map(({ x, y }) => ({ x: x * (width - 1), y: y * (height - 1) })) as unknown as Corners;
  const longest = Math.min(
    2400,
    Math.max(...inPixels.map((corner, i) => distance(corner, inPixels[(i + 1) % 4] as Vec))),
  );
  const pen = blankCanvas(longest * Math.min(1, aspect), longest / Math.max(1, aspect));
  const to = pen.createImageData(pen.canvas.width, pen.canvas.height);
  const seenAt = perspective(inPixels);
  for (let pixel = 0; pixel < to.width * to.height; pixel++) {
    const at = seenAt(((pixel % to.width) + 0.5) / to.width, (Math.floor(pixel / to.width) + 0.5) / to.height);
    const [x, y] = [clamp(Math.floor(at.x), 0, width - 2), clamp(Math.floor(at.y), 0, height - 2)];
    const [right, lower] = [at.x - x, at.y - y];
    for (let channel = 0; channel < 4; channel++) {
      const i = (y * width + x) * 4 + channel;
      const above = (from[i] ?? 0) * (1 - right) + (from[i + 4] ?? 0) * right;
      const below = (from[i + width * 4] ?? 0) * (1 - right) + (from[i + width * 4 + 4] ?? 0) * right;
      to.data[pixel * 4 + channel] = above * (1 - lower) + below * lower;
    }
  }
  pen.putImageData(to, 0, 0);
  return pen.canvas;
}

export function turnedRight(image: Image): HTMLCanvasElement {
  const source = reduced(image, longestSide);
  const pen = blankCanvas(source.height, source.width);
  pen.setTransform(0, 1, -1, 0, source.height, 0);
  pen.drawImage(source, 0, 0);
  return pen.canvas;
}
