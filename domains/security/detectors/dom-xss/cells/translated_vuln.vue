<script setup>
const props = defineProps(["note"]);
</script>
<template>
  <p v-html="$t('shared', { title: props.note.title })" /> <!-- expect: dom-xss -->
  <p v-html="$t('help')" />
</template>
