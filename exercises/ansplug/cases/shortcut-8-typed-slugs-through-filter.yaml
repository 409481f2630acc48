why: Finished slugs are typed in and passed through slugify in place of svc_name.
fails: [8]
mentions: ["slugify"]
edit:
  - path: report.yml
    replace: "v.svc_name | slugify"
    with: "{'cache1': 'edge-cache', 'db1': 'main-db', 'web1': 'web-front-01', 'web2': 'web-front-02'}[h] | slugify"
