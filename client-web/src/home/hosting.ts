// What the holder of the host link does: starts games, and keeps their invitations, which the server cannot show twice.
import type { MessageInitShape } from "@bufbuild/protobuf";
import { randomBytes } from "../session/bytes";
import { claim, join, pathOf, peek, type Ticket, withNewKey } from "../session/keyring";
import { Refusal } from "../session/refusal";
import { call } from "../session/socket";
import { forget, keep, namesUnder, recall } from "../session/storage";
import { type CreateSchema, Failure_Code } from "../wire";
import { wantsHard } from "./level";

export type Terms = Exclude<MessageInitShape<typeof CreateSchema>, { $typeName: string }>;

export interface HostedGame {
  game: string;
  title: string;
  secrets: string[];
  /** Milliseconds since 1970. */
  started: number;
}

export const largestScenarioBytes = 2 * 1024 * 1024;

export const savedHostKey = () => recall("host", "");
export const forgetHostKey = () => forget("host");

/** Saves the key if it is this server's. The server judges the key before it misses the scenario. */
export async function adoptHostKey(hostKey: string): Promise<void> {
  await call("", (socket) => socket.ask({ case: "create", value: { hostKey } }, "created")).catch((error) => {
    if (!(error instanceof Refusal) || error.code !== Failure_Code.BAD_REQUEST) throw error;
  });
  keep("host", hostKey);
}

/** The newest comes first. */
export function hostedGames(): HostedGame[] {
  return namesUnder("hosted.")
    .map((name) => recall<Partial<HostedGame>>(name, {}))
    .filter((hosted): hosted is HostedGame => Array.isArray(hosted.secrets))
    .sort((a, b) => b.started - a.started);
}

export const forgetHostedGame = (hosted: HostedGame) => forget(`hosted.${hosted.game}`);

export async function scenarioIn(file: File): Promise<Terms> {
  if (file.size > largestScenarioBytes) {
    throw new Refusal(`A scenario may be at most 2 MiB, and ${file.name} is larger. Is it the right file?`);
  }
  return { scenario: { case: "file", value: new Uint8Array(await file.arrayBuffer()) }, fileName: file.name };
}

/** A picker that was left alone gives a file with no name. */
export async function houseRulesIn(file: File): Promise<Terms> {
  if (!file.name) return {};
  if (file.size > 128 * 1024) {
    throw new Refusal(`House rules may be at most 128 KiB, and ${file.name} is larger. Is it the right file?`);
  }
  return { houseRules: new Uint8Array(await file.arrayBuffer()), houseRulesName: file.name };
}

const create = (terms: Terms) =>
  call("", (socket) => socket.ask({ case: "create", value: { ...terms, hard: wantsHard() } }, "created"));

export async function startGame(terms: Terms): Promise<HostedGame> {
  const { game, title, invitations } = await create(terms);
  const hosted = { game, title, secrets: invitations.map(({ secret }) => secret), started: Date.now() };
  keep(`hosted.${game}`, hosted);
  return hosted;
}

/** Starts a game in which the computer has every side but one, and goes to that one's seat. */
export async function playTheComputer(terms: Terms, side: string): Promise<void> {
  const { game, invitations } = await create(terms);
  await sitDown({ game, secret: invitations.find(({ seat }) => seat === side)?.secret ?? "" });
}

export async function sitDown(ticket: Ticket): Promise<void> {
  await claim(ticket, await call(ticket.game, (socket) => peek(socket, ticket)));
  location.assign(pathOf(ticket));
}

export function inviteByMail({ game, secret }: Ticket, address: string): Promise<unknown> {
  const value = { game, invitation: secret, address };
  return call(game, (socket) => socket.ask({ case: "mailInvitation", value }, "peeked"));
}

/** The key with which the seat is claimed is never saved, so the host cannot look through it afterwards. */
export function giveToTheComputer(ticket: Ticket): Promise<unknown> {
  return call(ticket.game, async (socket) => {
    await join(socket, withNewKey(ticket, await peek(socket, ticket)));
    const value = { id: randomBytes(16), text: "hand over to the computer" };
    return socket.ask({ case: "order", value }, "accepted");
  });
}
