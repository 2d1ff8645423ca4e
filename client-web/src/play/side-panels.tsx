// The panels: two sets of tabs beside the table or, on a phone, one below it that opens as a sheet.
import "../panels/panels.css";
import { useEffect, useState } from "preact/hooks";
import { OrderLine } from "../orders/order-line";
import { Briefing } from "../panels/briefing";
import { Chat, useUnreadChat } from "../panels/chat";
import { LatestReport, Reports } from "../panels/reports";
import { Roster } from "../panels/roster";
import { isOver, isUmpire, isYetToAct } from "../parts/standing";
import { type Tab, Tabs } from "../parts/tabs";
import { Rulings } from "../umpire/rulings";
import { type Draft, useSitting } from "./sitting";

export function SidePanels({ draft }: { draft: Draft | undefined }) {
  const { live, shown, narrow } = useSitting();
  const { view } = live;
  const deploying = view.briefing !== "" && view.status?.phase === "deployment";
  const [upper, setUpper] = useState(isUmpire(view) ? "Rulings" : deploying ? "Briefing" : "Forces");
  const [lower, setLower] = useState("Reports");
  const [sheet, setSheet] = useState("");
  useEffect(() => {
    if (!deploying) setUpper((tab) => (tab === "Briefing" ? "Forces" : tab));
  }, [deploying]);
  useEffect(() => {
    if (!draft) return;
    setUpper("Rulings");
    setSheet("Rulings");
  }, [draft]);

  const unread = useUnreadChat((narrow ? sheet : lower) === "Chat");
  const ready = isUmpire(shown.view) ? 0 : shown.view.pieces.filter((piece) => isYetToAct(shown.view, piece)).length;
  const standing: Tab[] = [
    ...(isUmpire(view) ? [{ name: "Rulings", panel: <Rulings draft={draft} /> }] : []),
    { name: "Forces", badge: { count: ready, meaning: "yet to act" }, panel: <Roster /> },
    { name: "Briefing", panel: <Briefing /> },
  ];
  const news: Tab[] = [
    { name: "Reports", panel: <Reports /> },
    { name: "Chat", badge: { count: unread, meaning: "unread" }, panel: <Chat /> },
  ];

  const ordering = !live.readOnly && !isOver(view);
  if (narrow) {
    const typing = ordering ? [{ name: "Type", panel: <OrderLine /> }] : [];
    const toggle = (name: string) => setSheet(name === sheet ? "" : name);
    return (
      <aside class="side-panels">
        {sheet === "" && <LatestReport onClick={() => setSheet("Reports")} />}
        <Tabs label="Panels" tabs={[...standing, ...news, ...typing]} chosen={sheet} onChoose={toggle} />
      </aside>
    );
  }
  return (
    <aside class="side-panels">
      <Tabs label="The position" tabs={standing} chosen={upper} onChoose={setUpper} />
      <Tabs label="News" tabs={news} chosen={lower} onChoose={setLower} />
      {ordering && <OrderLine />}
    </aside>
  );
}
