# A database in production.
apiVersion: platform.example.com/v1alpha1
kind: XDatabase
metadata:
  name: orders-db
spec:
  network: prod
  region: europe-west1
