evidence: {imports: [bullmq, bull]}
kind: job
routes:
  - {pattern: 'new require("bullmq").Worker($PATH, $HANDLER)', input: [data]}
  - {pattern: '$ROUTER<bull-queue>.process($$$, $HANDLER)', input: [data]}
sets:
  bull-queue:
    - new require("bull")()
