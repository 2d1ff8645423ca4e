// Keeps a seat connected: joins, and joins again whenever the connection is lost.
import { Failure_Code, type Response, type View } from "../wire";
import { type HeldSeat, join } from "./keyring";
import { Listeners } from "./listeners";
import { isPassing, Offline, reasonOf } from "./refusal";
import { Socket } from "./socket";

export type LineState =
  | { is: "joining" }
  | { is: "up" }
  | { is: "down"; why: string }
  // The seat will not have this key, and there is no use in trying again.
  | { is: "shut"; why: string };

const firstRetryMs = 250;
const longestRetryMs = 3000;

export class Line {
  state: LineState = { is: "joining" };
  readonly changes = new Listeners<void>();
  readonly joinings = new Listeners<View>();
  readonly news = new Listeners<Response>();

  private current: Socket | undefined;

  constructor(private readonly seat: HeldSeat) {
    // A connection seldom outlives its network, and this is quicker than waiting for pings to go unanswered.
    addEventListener("offline", () => this.current?.close());
    void this.keepUp();
  }

  /** Throws `Offline` unless the seat is joined. */
  get socket(): Socket {
    if (this.state.is !== "up" || !this.current) throw new Offline();
    return this.current;
  }

  /** Waits until the seat is joined, or until it never will be. */
  async settled(): Promise<void> {
    while (this.state.is !== "up" && this.state.is !== "shut") {
      await new Promise<void>((resolve) => {
        const stop = this.changes.add(() => {
          stop();
          resolve();
        });
      });
    }
  }

  shut(why: string): void {
    this.become({ is: "shut", why });
    this.current?.close();
  }

  private become(state: LineState): void {
    if (this.state.is === "shut") return;
    this.state = state;
    this.changes.tell();
  }

  private async keepUp(): Promise<void> {
    let retryMs = firstRetryMs;
    while (this.state.is !== "shut") {
      const socket = new Socket(this.seat.game);
      this.current = socket;
      socket.onNews = (response) => this.hear(response);
      try {
        const view = await join(socket, this.seat);
        this.become({ is: "up" });
        this.joinings.tell(view);
        retryMs = firstRetryMs;
        await socket.closed;
        throw new Offline();
      } catch (error) {
        socket.close();
        this.become({ is: isPassing(error) ? "down" : "shut", why: reasonOf(error) });
      }
      // The spread keeps a restarted server from being met by all of its clients at once.
      await new Promise((resolve) => setTimeout(resolve, retryMs * (0.5 + Math.random() / 2)));
      retryMs = Math.min(2 * retryMs, longestRetryMs);
    }
  }

  private hear(response: Response): void {
    const { tag, body } = response;
    if (tag === 0 && body.case === "failure" && body.value.code === Failure_Code.NOT_ALLOWED) {
      this.shut(body.value.reason);
    } else {
      this.news.tell(response);
    }
  }
}
