// The home page: this browser's games and, for the host, new ones.
import "./home.css";
import { useState } from "preact/hooks";
import { useAnswer } from "../parts/hooks";
import { Porch, Refused } from "../parts/porch";
import { dateOf } from "../parts/words";
import { adoptHostKey, forgetHostKey, type HostedGame, hostedGames, savedHostKey } from "./hosting";
import { Invitations } from "./invitations";
import { MyGames } from "./my-games";
import { NewGame } from "./new-game";

export function HomePage({ hostKey: offered }: { hostKey: string }) {
  const [hostKey, setHostKey] = useState(savedHostKey);
  const [inviting, setInviting] = useState<HostedGame>();
  const { answer: settled, refusal } = useAnswer(async () => {
    if (offered) {
      await adoptHostKey(offered);
      setHostKey(offered);
      // Otherwise a host who sends a friend this page's address would be sending the key.
      history.replaceState(null, "", "/");
    }
    return true;
  }, []);
  const stopHosting = () => {
    forgetHostKey();
    setHostKey("");
  };

  return (
    <Porch wide>
      <h1 class="unseen">Starshell</h1>
      <Refused reason={refusal} />
      <MyGames />
      <Hosted onOpen={setInviting} />
      {hostKey && <NewGame hostKey={hostKey} onStarted={setInviting} />}
      {!hostKey && (settled || refusal) && <Welcome />}
      {inviting && <Invitations hosted={inviting} onClose={() => setInviting(undefined)} />}
      {hostKey && (
        <footer class="dim">
          This browser holds the host link.{" "}
          <button type="button" class="inline" onClick={stopHosting}>
            Forget it
          </button>
        </footer>
      )}
    </Porch>
  );
}

function Hosted({ onOpen }: { onOpen(hosted: HostedGame): void }) {
  const games = hostedGames();
  if (games.length === 0) return null;
  return (
    <section class="stack">
      <h2>Games that you started</h2>
      <ul class="ledger">
        {games.map((hosted) => (
          <li key={hosted.game}>
            <span class="entry">
              <b>{hosted.title}</b>
              <span class="dim">{dateOf(hosted.started)}</span>
            </span>
            <button type="button" onClick={() => onOpen(hosted)}>
              Invitations
            </button>
          </li>
        ))}
      </ul>
    </section>
  );
}

function Welcome() {
  return (
    <section class="card stack">
      <h2>A referee who keeps secrets</h2>
      <p>
        Starshell runs tabletop wargames of night and hidden movement. It alone knows where everything is, shows each
        side only what that side can see, and rolls dice that anyone can check afterwards.
      </p>
      <p>
        <b>To play,</b> open the invitation that your host has sent you. There is nothing to install, and no account.
      </p>
      <p>
        <b>To start games,</b> open the host link. The server keeps it beside its database, in a file whose name ends in{" "}
        <code>.host</code>.
      </p>
    </section>
  );
}
