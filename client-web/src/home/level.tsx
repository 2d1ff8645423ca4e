// How well the computer plays in the games that this browser starts.
import { keep, recall } from "../session/storage";

export const wantsHard = () => recall("hard", false);

export function LevelChoice() {
  return (
    <label class="option">
      <input
        type="checkbox"
        defaultChecked={wantsHard()}
        onChange={({ currentTarget }) => keep("hard", currentTarget.checked)}
      />
      <span>
        A hard opponent <small>Where the rules have two levels, the computer plays at its best.</small>
      </span>
    </label>
  );
}
