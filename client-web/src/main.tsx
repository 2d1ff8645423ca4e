// Starts the client.
import "./look.css";
import { render } from "preact";

const root = document.getElementById("app");
if (root) render(<h1>Starshell</h1>, root);
