# Starshell's server, for this machine alone until these are set in the environment or in deploy/.env:
#   STARSHELL_PUBLISH=0.0.0.0:7827              where the port is opened
#   STARSHELL_URL=http://192.168.1.20:7827      the address that goes in links
name: starshell

services:
  server:
    build:
      context: ..
      dockerfile: deploy/Containerfile
    command:
      - starshell-server
      - serve
      - --listen=0.0.0.0:7827
      - --public-url=${STARSHELL_URL:-http://localhost:7827}
    ports:
      - "${STARSHELL_PUBLISH:-127.0.0.1:7827}:7827"
    volumes:
      - games:/var/lib/starshell
    restart: unless-stopped
    read_only: true
    tmpfs:
      - /tmp
    cap_drop:
      - ALL
    security_opt:
      - no-new-privileges:true

volumes:
  games:
