# Three servers on your Postgres. They need an image and a Secret: see docs/deploying.md.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: toolcrib
spec:
  replicas: 3
  strategy:
    rollingUpdate: {maxUnavailable: 0}
  selector:
    matchLabels: {app.kubernetes.io/name: toolcrib}
  template:
    metadata:
      labels: {app.kubernetes.io/name: toolcrib}
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false # they would be named TOOLCRIB_*, as settings are
      terminationGracePeriodSeconds: 35 # the pause below, and 20 for requests in flight
      securityContext:
        runAsNonRoot: true
        fsGroup: 65532
        seccompProfile: {type: RuntimeDefault}
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: {app.kubernetes.io/name: toolcrib}
      containers:
        - name: toolcrib
          image: registry.example.com/toolcrib:VERSION
          ports:
            - {name: http, containerPort: 8750}
          env:
            - name: TOOLCRIB_DATABASE_URL
              valueFrom: {secretKeyRef: {name: toolcrib, key: database-url}}
            - name: TOOLCRIB_ADMIN_KEY
              valueFrom: {secretKeyRef: {name: toolcrib, key: admin-key}}
            - name: TOOLCRIB_MASTER_KEY
              valueFrom: {secretKeyRef: {name: toolcrib, key: master-key}}
          livenessProbe:
            httpGet: {path: /healthz, port: http}
            timeoutSeconds: 5
          readinessProbe:
            httpGet: {path: /readyz, port: http}
            periodSeconds: 5
            timeoutSeconds: 3
          lifecycle:
            preStop:
              exec: {command: [sleep, "5"]} # until the Service has stopped sending requests
          resources:
            requests: {cpu: 500m, memory: 512Mi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: data, mountPath: /data}
      volumes:
        - {name: data, emptyDir: {}} # holds only the cached model
---
apiVersion: v1
kind: Service
metadata:
  name: toolcrib
spec:
  selector: {app.kubernetes.io/name: toolcrib}
  ports:
    - {name: http, port: 8750, targetPort: http}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: toolcrib
spec:
  maxUnavailable: 1
  selector:
    matchLabels: {app.kubernetes.io/name: toolcrib}
