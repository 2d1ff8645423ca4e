// The messages of proto/starshell/v1, whose types are generated when the client is built.
export * from "./gen/starshell/v1/record_pb";
export * from "./gen/starshell/v1/report_pb";
export * from "./gen/starshell/v1/session_pb";
export * from "./gen/starshell/v1/view_pb";
