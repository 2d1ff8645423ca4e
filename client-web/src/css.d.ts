// A module imports its own style sheet, and the bundler gathers them into one.
declare module "*.css";
