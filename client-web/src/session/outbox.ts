// Orders that have been given and not yet answered. Each is saved with its id, so that it is played once at most.
import { randomBytes, toHex } from "./bytes";
import { forget, keep, namesUnder, recall } from "./storage";

export interface SavedOrder {
  /** In hex. */
  id: string;
  text: string;
  go: number;
  /** Rises from each order to the next. */
  place: number;
}

const idBytes = 16;

// An order is stored under a name of its own, so two tabs on one seat cannot overwrite each other's.
export class Outbox {
  private lastPlace = 0;

  constructor(private readonly seat: string) {}

  add(text: string, go: number): SavedOrder {
    this.lastPlace = Math.max(Date.now(), this.lastPlace + 1);
    const order = { id: toHex(randomBytes(idBytes)), text, go, place: this.lastPlace };
    keep(this.nameOf(order.id), order);
    return order;
  }

  remove(order: SavedOrder): void {
    forget(this.nameOf(order.id));
  }

  /** Oldest first. */
  saved(): SavedOrder[] {
    return namesUnder(this.nameOf(""))
      .map((name) => recall<Partial<SavedOrder>>(name, {}))
      .filter((order): order is SavedOrder => typeof order.id === "string" && typeof order.text === "string")
      .sort((a, b) => a.place - b.place);
  }

  private nameOf(id: string): string {
    return `order.${this.seat}.${id}`;
  }
}
