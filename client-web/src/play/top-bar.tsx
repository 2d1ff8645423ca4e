// The game's name and turn, who is at the table, and the menu.
import { useEffect, useRef, useState } from "preact/hooks";
import { isOver, sideOf, turnOf } from "../parts/standing";
import { Seat_Role } from "../wire";
import { Aids } from "./aids";
import { isOffered, useSitting } from "./sitting";
import { areWorthWatching, sinceMyLastTurn } from "./turns";

export function TopBar() {
  const { live, narrow, open } = useSitting();
  const { view } = live;
  return (
    <header class="top-bar">
      <a class="home" href="/" aria-label="Your games" title="Your games">
        <img src="/assets/icon.svg" alt="" />
      </a>
      <div class="billing">
        <h1>{view.title}</h1>
        <p>
          <span class="side-name" data-side={sideOf(view)}>
            {view.seat?.name}
          </span>
          <span> · {turnOf(view)}</span>
        </p>
      </div>
      {narrow ? (
        <Aids />
      ) : (
        <>
          <Company />
          <button type="button" class="quiet" onClick={() => open("rules")}>
            Rules
          </button>
        </>
      )}
      <Menu />
    </header>
  );
}

/** Each seat, with whether it is connected and whether the game is waiting for it. */
export function Company() {
  const { live } = useSitting();
  const { view, presence } = live;
  const known = live.line.state.is === "up" ? presence : undefined;
  const whereIs = (role: Seat_Role, side?: number) => {
    if (!known) return "";
    if (side !== undefined && known.computer.includes(side)) return "computer";
    const here = known.seats.some((seat) => seat.role === role && (side === undefined || seat.side === side));
    return here ? "here" : "away";
  };
  const seats = [
    ...view.sides.map(({ name }, side) => ({ name, side, where: whereIs(Seat_Role.PLAYER, side) })),
    ...(view.hasUmpire ? [{ name: "Umpire", side: undefined, where: whereIs(Seat_Role.UMPIRE) }] : []),
    ...(whereIs(Seat_Role.SPECTATOR) === "here" ? [{ name: "Spectators", side: undefined, where: "here" }] : []),
  ];
  return (
    <ul class="company" aria-label="At the table">
      {seats.map(({ name, side, where }, index) => {
        const awaited = side !== undefined && view.status?.awaited.includes(side);
        return (
          <li key={index} class={awaited ? "awaited" : undefined} data-where={where}>
            <span class="side-name" data-side={side}>
              {name}
            </span>{" "}
            <small>{[awaited && "to play", where].filter(Boolean).join(", ")}</small>
          </li>
        );
      })}
    </ul>
  );
}

function Menu() {
  const { live, shown, table, offers, give, open } = useSitting();
  const menu = useRef<HTMLDetailsElement>(null);
  const [unfolded, setUnfolded] = useState(false);
  useEffect(() => {
    const leave = (event: Event) => menu.current?.contains(event.target as Node) || setUnfolded(false);
    const dismiss = (event: KeyboardEvent) => event.key === "Escape" && menu.current?.open && fold();
    addEventListener("pointerdown", leave, true);
    addEventListener("focusin", leave);
    addEventListener("keydown", dismiss);
    return () => {
      removeEventListener("pointerdown", leave, true);
      removeEventListener("focusin", leave);
      removeEventListener("keydown", dismiss);
    };
  }, []);
  const fold = () => {
    setUnfolded(false);
    menu.current?.querySelector("summary")?.focus();
  };

  const recap = unfolded ? sinceMyLastTurn(shown) : [];
  const items: [name: string, wanted: boolean, choose: () => unknown][] = [
    ["The result", isOver(live.view), () => open("result")],
    ["Replay and battle report", isOver(live.view), () => open("replay")],
    ["Watch since my last turn", areWorthWatching(recap), () => table.play(recap)],
    ["The rules", true, () => open("rules")],
    ["Your seat", !live.readOnly, () => open("seat")],
    ["Offer a draw", isOffered(offers, "draw") && !live.view.status?.drawOffers.length, () => give("draw")],
    ["Resign", isOffered(offers, "resign"), () => give("resign")],
  ];
  return (
    <details ref={menu} class="menu" open={unfolded} onToggle={(event) => setUnfolded(event.currentTarget.open)}>
      <summary class="button quiet">Menu</summary>
      <div>
        {items
          .filter(([, wanted]) => wanted)
          .map(([name, , choose]) => (
            <button
              key={name}
              type="button"
              class="quiet"
              onClick={() => {
                fold();
                choose();
              }}
            >
              {name}
            </button>
          ))}
        <a class="button quiet" href="/">
          Your games
        </a>
      </div>
    </details>
  );
}
