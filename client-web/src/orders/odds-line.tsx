// What an order would come to, in a line or two.
import { useEffect } from "preact/hooks";
import { useAnswer } from "../parts/hooks";
import { useSitting } from "../play/sitting";
import type { Odds } from "../wire";

interface OddsLineProps {
  order: string;
  /** Only the main chances, and nothing for an order that has no odds. */
  brief?: boolean;
  onOdds?(odds: Odds): void;
}

export function OddsLine({ order, brief, onOdds }: OddsLineProps) {
  const { live } = useSitting();
  const { answer: odds, refusal } = useAnswer(() => live.odds(order), [order, live.view]);
  useEffect(() => {
    if (odds) onOdds?.(odds);
  }, [odds]);
  if (!odds) return !brief && refusal ? <span class="odds-line refusal">{refusal}</span> : null;
  const chances = brief && odds.totals.length > 0 ? odds.totals : odds.chances;
  const notes = brief ? odds.dangers : [...odds.rolls.map(({ text }) => text), ...odds.assumptions, ...odds.dangers];
  return (
    <span class="odds-line">
      {odds.summary}{" "}
      {chances.map(({ outcome, percent, fraction }) => (
        <span key={outcome} class="chance" title={fraction}>
          <b>{Number(percent)}%</b> {outcome}
        </span>
      ))}
      {notes.map((text, index) => (
        <small key={index}>{text}</small>
      ))}
    </span>
  );
}
