// A row of tabs and the panel of the chosen one. The arrow keys move along the row.
import type { ComponentChildren } from "preact";
import { useId } from "preact/hooks";

export interface Tab {
  name: string;
  /** A count to show beside the name, with its meaning: "2", "unread". */
  badge?: { count: number; meaning: string };
  panel: ComponentChildren;
}

interface TabsProps {
  label: string;
  tabs: Tab[];
  /** If no tab has this name, no panel shows. */
  chosen: string;
  onChoose(name: string): void;
}

export function Tabs({ label, tabs, chosen, onChoose }: TabsProps) {
  const id = useId();
  const open = tabs.find((tab) => tab.name === chosen);
  const step = (event: KeyboardEvent, from: number) => {
    const to = { ArrowLeft: from - 1, ArrowRight: from + 1, Home: 0, End: -1 }[event.key];
    const tab = to === undefined ? undefined : tabs.at(to % tabs.length);
    if (!tab) return;
    event.preventDefault();
    if (tab !== open) onChoose(tab.name);
    document.getElementById(id + tab.name)?.focus();
  };
  return (
    <div class="tabs">
      <div role="tablist" aria-label={label}>
        {tabs.map((tab, index) => (
          <button
            key={tab.name}
            id={id + tab.name}
            type="button"
            role="tab"
            aria-selected={tab === open}
            aria-controls={tab === open ? id : undefined}
            tabIndex={tab === (open ?? tabs[0]) ? 0 : -1}
            onClick={() => onChoose(tab.name)}
            onKeyDown={(event) => step(event, index)}
          >
            {tab.name}{" "}
            {tab.badge && tab.badge.count > 0 && (
              <span class="badge">
                {tab.badge.count}
                <span class="unseen"> {tab.badge.meaning}</span>
              </span>
            )}
          </button>
        ))}
      </div>
      {open && (
        <div key={open.name} id={id} role="tabpanel" aria-labelledby={id + open.name}>
          {open.panel}
        </div>
      )}
    </div>
  );
}
