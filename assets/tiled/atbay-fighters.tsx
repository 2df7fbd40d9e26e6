<?xml version='1.0' encoding='UTF-8'?>
<tileset version="1.8" tiledversion="1.8.2" name="atbay-fighters" tilewidth="64" tileheight="64" tilecount="36" columns="6">
 <image source="atbay-fighters.png" width="384" height="384" />
 <tile id="0" type="militia" />
 <tile id="1" type="town_guard" />
 <tile id="2" type="pikeman" />
 <tile id="3" type="halberdier" />
 <tile id="4" type="sergeant" />
 <tile id="5" type="man_at_arms" />
 <tile id="6" type="knight" />
 <tile id="7" type="duellist" />
 <tile id="8" type="cutthroat" />
 <tile id="9" type="wrestler" />
 <tile id="10" type="axeman" />
 <tile id="11" type="greatswordsman" />
 <tile id="12" type="archer" />
 <tile id="13" type="crossbowman" />
 <tile id="14" type="bandit" />
 <tile id="15" type="goblin" />
 <tile id="16" type="goblin_archer" />
 <tile id="17" type="goblin_spear" />
 <tile id="18" type="wolf" />
 <tile id="19" type="ogre" />
 <tile id="20" type="ogre_longspear" />
 <tile id="21" type="dragon" />
 <tile id="22" type="levy" />
 <tile id="23" type="billman" />
 <tile id="24" type="warden" />
 <tile id="25" type="shield_bearer" />
 <tile id="26" type="skirmisher" />
 <tile id="27" type="reaver" />
 <tile id="28" type="brute" />
 <tile id="29" type="lancer" />
 <tile id="30" type="boar" />
 <tile id="31" type="swarm" />
 <tile id="32" type="serpent" />
 <tile id="33" type="giant" />
</tileset>
