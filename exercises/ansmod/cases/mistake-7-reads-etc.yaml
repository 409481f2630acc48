why: The module reads /etc/os-release for itself.
fails: [7]
mentions: ["the pod's own system"]
edit:
  - path: library/os_profile.py
    replace: "distribution=get_distribution()"
    with: "distribution=__import__(\"platform\").freedesktop_os_release()[\"ID\"].title()"
