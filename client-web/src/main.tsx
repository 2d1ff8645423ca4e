// Starts the client, and picks the page for the address.
import "./look.css";
import { type ComponentChild, render } from "preact";
import { Door } from "./door/door";
import { EditorPage } from "./editor/editor-page";
import { HomePage } from "./home/home-page";
import { Card, Porch } from "./parts/porch";

// A chat app or a sentence may leave punctuation on the end of a link.
const secretOf = (hash: string) => hash.slice(1).replace(/(?:[.,;)>'"]|%20|%22|%3E)+$/i, "");

function pageAt(path: string, secret: string): ComponentChild {
  if (path === "/" && !secret && new URLSearchParams(location.search).has("edit")) return <EditorPage />;
  if (path === "/") return <HomePage key={secret} hostKey={secret} />;
  const game = /^\/g\/([\w-]+)\/?$/.exec(path)?.[1];
  if (game) return <Door key={secret} game={game} secret={secret} />;
  return (
    <Porch>
      <Card title="There is no such page">Check that the whole link was copied.</Card>
    </Porch>
  );
}

function show(): void {
  const root = document.getElementById("app");
  if (root) render(pageAt(location.pathname, secretOf(location.hash)), root);
}

// Pages are reached by ordinary links. Only one that differs in its secret alone loads nothing.
addEventListener("hashchange", show);
show();
