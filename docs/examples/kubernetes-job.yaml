# A pool of twenty pods on one volume. It retries stops and evictions, but not bad arguments or a failed check.
apiVersion: batch/v1
kind: Job
metadata: {name: q27}
spec:
  parallelism: 20
  backoffLimit: 100
  podFailurePolicy:
    rules:
      - {action: FailJob, onExitCodes: {operator: In, values: [2, 3]}}
      - {action: Ignore, onExitCodes: {operator: In, values: [75]}}
      - {action: Ignore, onPodConditions: [{type: DisruptionTarget}]}
  template:
    spec:
      restartPolicy: Never
      containers:
        - name: count
          image: your-image-with-nqueens
          command: [nqueens, count, "27", --checkpoint, /work/q27]
          resources: {limits: {cpu: "16", memory: 16Gi}}
          volumeMounts: [{name: work, mountPath: /work}]
      volumes: [{name: work, persistentVolumeClaim: {claimName: a-read-write-many-volume}}]
