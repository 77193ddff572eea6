# Assize with every language's toolchain. docs/setup.md says how to run it.

FROM node:22-bookworm-slim AS package
WORKDIR /source
COPY . .
RUN npm pack --pack-destination /tmp

# Debian has no .NET SDK.
FROM mambaorg/micromamba:2 AS dotnet
USER root
RUN micromamba create --yes --prefix /opt/dotnet --override-channels --channel conda-forge dotnet-sdk

FROM node:22-bookworm-slim
# Java's packages link their manuals into a folder that slim images lack.
RUN mkdir -p /usr/share/man/man1 \
 && apt-get update \
 && apt-get install --yes --no-install-recommends \
      bubblewrap ca-certificates git \
      python3 python3-pip python3-venv \
      default-jdk-headless maven \
      gcc g++ libboost-dev libssl-dev \
      rustc \
      php-cli php-mbstring php-bcmath php-gmp \
      ruby \
      bash bc jq \
 && rm -rf /var/lib/apt/lists/*
# Debian's Go is too old.
COPY --from=golang:1.25-bookworm /usr/local/go /usr/local/go
COPY --from=dotnet /opt/dotnet /opt/dotnet
ENV PATH=/home/node/.local/bin:/usr/local/go/bin:/opt/dotnet/lib/dotnet:$PATH

# Give your own, so that it can write to the folder that you mount.
ARG USER_ID=1000
RUN usermod --uid "$USER_ID" node && install --directory --owner node /work
USER node
WORKDIR /work
# The user owns the package, so the command can keep its compiled code there.
COPY --from=package /tmp/assize-*.tgz /tmp/assize.tgz
RUN npm install --global --prefix ~/.local --ignore-scripts /tmp/assize.tgz \
 && assize libraries \
 && rm -rf ~/.npm \
 && mkdir -p ~/.cache/assize

ENTRYPOINT ["assize"]
CMD ["doctor"]
