// What an order would come to, in a line or two.
import { useEffect } from "preact/hooks";
import { useAnswer } from "../parts/hooks";
import { useSitting } from "../play/sitting";
import type { Odds } from "../wire";

interface OddsLineProps {
  order: string;
  /** Otherwise an order that has no odds shows nothing. */
  showRefusal?: boolean;
  onOdds?(odds: Odds): void;
}

export function OddsLine({ order, showRefusal, onOdds }: OddsLineProps) {
  const { live } = useSitting();
  const { answer: odds, refusal } = useAnswer(() => live.odds(order), [order, live.view]);
  useEffect(() => {
    if (odds) onOdds?.(odds);
  }, [odds]);
  if (!odds) return showRefusal && refusal ? <span class="odds-line refusal">{refusal}</span> : null;
  return (
    <span class="odds-line">
      {odds.summary}{" "}
      {odds.chances.map(({ outcome, percent, fraction }) => (
        <span key={outcome} class="chance" title={fraction}>
          <b>{Number(percent)}%</b> {outcome}
        </span>
      ))}
      {[...odds.rolls.map(({ text }) => text), ...odds.assumptions, ...odds.dangers].map((text, index) => (
        <small key={index}>{text}</small>
      ))}
    </span>
  );
}
