# shellcheck shell=bash disable=SC2034
# What the tests run against. The mock plays the first of these releases, and the second is the oldest that is supported.
CLAUDE_RELEASES=(2.1.358 2.1.281)
SDK_VERSION=0.3.358
OLDEST_SHELLS=(bash=4.4 zsh=5.8)
NEWEST_FISH=fish=4.6
OTHER_NODES=(22 24)
