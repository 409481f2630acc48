ARG BASE_IMAGE=debian:13-slim

# The learner's pod. Sandboxes use it too, so that work is graded where it was written.
FROM ${BASE_IMAGE} AS pod
ENV LANG=C.UTF-8
# The runner hooks into Ansible's internals, which change between minor versions.
# Slim bases leave manual pages out, so the packages of the everyday commands are installed again with theirs.
RUN printf 'path-include /usr/share/man/man[1578]/*\n' >/etc/dpkg/dpkg.cfg.d/with-manuals \
 && mkdir -p /usr/share/man/man1 && apt-get update && minor=2.19 \
 && { apt-cache madison ansible-core | grep -qF " $minor." || { \
      echo "The base image offers no ansible-core $minor, which the grader needs. Use one that does, such as debian:13-slim." >&2; \
      exit 1; }; } \
 && DEBIAN_FRONTEND=noninteractive apt-get install --yes --no-install-recommends \
      "ansible-core=$minor.*" openssh-client openssh-server git inotify-tools less man-db nano procps rsync tree vim \
      python3-passlib \
 && DEBIAN_FRONTEND=noninteractive apt-get install --yes --no-install-recommends --reinstall \
      bash coreutils diffutils findutils grep gzip mawk passwd sed tar util-linux \
 && rm -rf /var/lib/apt/lists/* /etc/ssh/ssh_host_*
ARG EXTRA_PACKAGES=
RUN [ -z "$EXTRA_PACKAGES" ] || { apt-get update \
 && DEBIAN_FRONTEND=noninteractive apt-get install --yes --no-install-recommends $EXTRA_PACKAGES \
 && rm -rf /var/lib/apt/lists/*; }
COPY images /opt/lab
ARG COLLECTIONS=
RUN [ -z "$COLLECTIONS" ] || /usr/bin/python3 /opt/lab/pod/add_collections.py $COLLECTIONS
RUN sh /opt/lab/pod/install.sh
EXPOSE 2222
CMD ["lab-pod", "run"]

# For docker-compose.yml: the engine fills the new workspace volume from this folder at first start.
FROM pod AS compose
ARG EXERCISE
COPY exercises/${EXERCISE}/scaffold /root/${EXERCISE}
COPY exercises/${EXERCISE}/lessons/en /root/${EXERCISE}/lessons
RUN find "/root/${EXERCISE}" -name .gitkeep -delete && chmod -R go-w "/root/${EXERCISE}"
ENV LAB_WORKSPACE=/root/${EXERCISE}
