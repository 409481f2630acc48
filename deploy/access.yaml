# What lab may do, and how much, in one namespace: kubectl apply --namespace NAME --filename access.yaml
apiVersion: v1
kind: ServiceAccount
metadata:
  name: lab
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: lab
rules:
  - apiGroups: [""]
    resources: [pods]
    verbs: [get, list, create, delete]
  # A WebSocket is opened with GET; newer clusters ask for create as well.
  - apiGroups: [""]
    resources: [pods/exec, pods/attach]
    verbs: [get, create]
  - apiGroups: [""]
    resources: [persistentvolumeclaims]
    verbs: [get, list, create, patch, delete]
  # To say why a volume claim does not bind, and to learn how many grades may run at once.
  - apiGroups: [""]
    resources: [events, resourcequotas]
    verbs: [list]
  # One closes all of lab's pods, and one for each learner or sandbox with machines lets those reach each other.
  - apiGroups: [networking.k8s.io]
    resources: [networkpolicies]
    verbs: [get, create, delete]
  # The helper that lets a machine boot. Not needed with --runtime-class, or for exercises without machines.
  - apiGroups: [""]
    resources: [pods/ephemeralcontainers]
    verbs: [patch]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: lab
roleRef: { apiGroup: rbac.authorization.k8s.io, kind: Role, name: lab }
subjects:
  - { kind: ServiceAccount, name: lab }
---
# Room for 100 learners with three machines each.
apiVersion: v1
kind: ResourceQuota
metadata:
  name: lab
spec:
  hard:
    pods: "470"
    persistentvolumeclaims: "101"
    requests.storage: 210Gi
    requests.cpu: "12"
    requests.memory: 24Gi
---
# Sandboxes are the pods with a deadline, so this number is how many grades run at once. Machines do not count.
apiVersion: v1
kind: ResourceQuota
metadata:
  name: lab-sandboxes
spec:
  scopes: [Terminating]
  hard:
    pods: "8"
