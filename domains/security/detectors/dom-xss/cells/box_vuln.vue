<script setup>
const article = ref(null);
const banner = ref("<b>New</b>");
async function open(slug) {
  article.value = await load(slug);
}
</script>
<template>
  <div v-html="article.body" /> <!-- expect: dom-xss -->
  <div v-html="banner" />
</template>
