// What lies under a point of the screen: a place, a piece, and any named things.
import { hasCells, isOn, onPlane, placeAt, unitOf } from "../table/board";
import { offScreen, onScreen } from "../table/camera";
import { counterAt, isGhost, trayIn } from "../table/counters";
import { distance, heightOf, holds, same, type Vec } from "../table/plane";
import { covers, distanceToEdge, regionOf } from "../table/region";
import type { Stage } from "../table/stage";
import { type Feature, Feature_Shape } from "../wire";
import { commands, isSmall, type Spot } from "./choices";

/** Named terrain and features at a point of the plane, with `slack` for those too thin to hit exactly. */
function featuresAt(stage: Stage, point: Vec, slack: number): Pick<Spot, "features" | "onFeature"> {
  const { board } = stage;
  const named = [...stage.game.view.features, ...board.terrain].filter((feature) => feature.name);
  const isTouched = (feature: Feature) => {
    const region = regionOf(board, feature);
    if (feature.shape === Feature_Shape.LINE) return distanceToEdge(region, point) <= slack;
    return isSmall(feature) && distance(region.middle, point) <= slack * 1.5;
  };
  const touched = named.filter(isTouched);
  const around = named.filter((feature) => !touched.includes(feature) && covers(regionOf(board, feature), point));
  return { features: [...touched, ...around], onFeature: touched.length > 0 };
}

/** `slack` is how many pixels a pointer may miss a counter by. */
export function spotAt(stage: Stage, at: Vec, slack: number): Spot {
  const { board, camera, frame } = stage;
  const { view } = stage.game;
  const tray = trayIn(view, frame);
  const overTray = heightOf(tray) > 0 && holds(tray, at);
  const id = counterAt(
    stage.counters.filter(({ piece }) => !piece.at === overTray),
    at,
    slack,
  )?.piece.id;
  const piece = view.pieces.find((one) => one.id === id);
  if (overTray) return { piece };

  const point = offScreen(camera, at);
  // Finer than half a centimetre or inch only when the pointer can tell the difference.
  const step = hasCells(board) || camera.scale > 1.5 ? 1 : unitOf(board).mm / 2;
  const place = placeAt(board, { x: Math.round(point.x / step) * step, y: Math.round(point.y / step) * step });
  if (!isOn(board, place)) return { piece };
  const inCell = hasCells(board)
    ? view.pieces.find((one) => same(one.at, place) && !commands(view, one) && !isGhost(one))
    : undefined;
  return { place, piece: piece ?? inCell, ...featuresAt(stage, point, (slack + 6) / camera.scale) };
}

/** Where a spot is on the screen. */
export function screenOf(stage: Stage, { piece, place }: Spot): Vec | undefined {
  const counter = piece && stage.counters.find((one) => one.piece.id === piece.id);
  return counter?.at ?? (place && onScreen(stage.camera, onPlane(stage.board, place)));
}
