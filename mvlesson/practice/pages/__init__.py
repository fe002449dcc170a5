"""Practice, the mock exam and a lesson's typed question, each as a reply to a request."""
