// One WebSocket to the server: requests matched to their answers, news, and noticing that it has died.
import { create, fromBinary, type MessageInitShape, toBinary } from "@bufbuild/protobuf";
import { RequestSchema, type Response, ResponseSchema } from "../wire";
import { unabridged } from "./brief-move";
import { Offline, Refusal } from "./refusal";

export type Question = NonNullable<MessageInitShape<typeof RequestSchema>["body"]>;
type Body = Response["body"];
export type AnswerKind = NonNullable<Body["case"]>;
export type Answer<Kind extends AnswerKind> = Extract<Body, { case: Kind }>["value"];

const protocol = 1;
// The server hangs up at 64 unanswered requests, so the rest wait here.
const mostUnanswered = 32;
// A ping goes this often, and two in a row with nothing heard end the connection.
const heartbeatMs = 6000;

interface Asked {
  question: Question;
  resolve(body: Body): void;
  reject(error: Error): void;
}

export class Socket {
  /** Called for each update and each message with no tag, before any answer that came with it is delivered. */
  onNews: (response: Response) => void = () => {};
  readonly closed: Promise<void>;

  private readonly socket: WebSocket;
  private readonly unsent: Asked[] = [];
  private readonly unanswered = new Map<number, Asked>();
  private readonly heartbeat = setInterval(() => this.listenForLife(), heartbeatMs);
  private lastTag = 0;
  private unheardPings = 0;
  private bytesLeftToSend = 0;
  private announceClosed: (() => void) | undefined;

  /** With a game's name, the connection goes to that game's path, by which a proxy may route it. */
  constructor(game = "") {
    this.closed = new Promise((resolve) => {
      this.announceClosed = resolve;
    });
    this.socket = new WebSocket(`${location.origin.replace(/^http/, "ws")}/${game && `g/${game}`}`);
    this.socket.binaryType = "arraybuffer";
    this.socket.onopen = () => this.send();
    this.socket.onmessage = (event) => this.receive(event.data);
    this.socket.onclose = () => this.close();
  }

  /**
   * Rejects with a `Refusal`, which is `Offline` if the connection ends first. A request that the server finds too fast
   * is sent again when it says.
   */
  async ask<Kind extends AnswerKind>(question: Question, kind: Kind): Promise<Answer<Kind>> {
    if (!this.announceClosed) throw new Offline();
    const body = await new Promise<Body>((resolve, reject) => {
      this.unsent.push({ question, resolve, reject });
      this.send();
    });
    if (body.case === "failure" && body.value.waitSeconds > 0) {
      await new Promise((resolve) => setTimeout(resolve, 1000 * body.value.waitSeconds));
      return this.ask(question, kind);
    }
    if (body.case === "failure") throw new Refusal(body.value.reason, body.value.code);
    if (body.case !== kind) throw new Refusal("The server's answer made no sense to this page. Reload it.");
    return body.value as Answer<Kind>;
  }

  // A dead peer never completes the closing handshake, so nothing here waits for it.
  close(): void {
    clearInterval(this.heartbeat);
    this.socket.onmessage = null;
    this.socket.close();
    for (const asked of [...this.unanswered.values(), ...this.unsent.splice(0)]) asked.reject(new Offline());
    this.unanswered.clear();
    this.announceClosed?.();
    this.announceClosed = undefined;
  }

  private send(): void {
    while (this.socket.readyState === WebSocket.OPEN && this.unanswered.size < mostUnanswered) {
      const asked = this.unsent.shift();
      if (!asked) return;
      this.unanswered.set(this.write(asked.question), asked);
    }
  }

  private write(body: Question): number {
    const tag = ++this.lastTag;
    this.socket.send(toBinary(RequestSchema, create(RequestSchema, { protocol, tag, body })));
    return tag;
  }

  private receive(data: ArrayBuffer): void {
    this.unheardPings = 0;
    const response = fromBinary(ResponseSchema, new Uint8Array(data));
    if (response.move) response.update = unabridged(response.move);
    const asked = this.unanswered.get(response.tag);
    this.unanswered.delete(response.tag);
    // Whoever asked goes on only after this handler has returned, and so after the news.
    asked?.resolve(response.body);
    this.send();
    if (response.update || response.tag === 0) this.onNews(response);
  }

  private listenForLife(): void {
    // A ping waits behind a long upload, whose progress is as good a sign.
    if (this.socket.bufferedAmount < this.bytesLeftToSend) this.unheardPings = 0;
    this.bytesLeftToSend = this.socket.bufferedAmount;
    if (++this.unheardPings > 2) this.close();
    else if (this.socket.readyState === WebSocket.OPEN) this.write({ case: "ping", value: {} });
  }
}

/** Holds one short conversation on a connection of its own. */
export async function call<T>(game: string, converse: (socket: Socket) => Promise<T>): Promise<T> {
  const socket = new Socket(game);
  try {
    return await converse(socket);
  } finally {
    socket.close();
  }
}
